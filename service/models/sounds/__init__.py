"""How English words sound: CMUdict, a guess for what it lacks, and how alike two sounds are."""
