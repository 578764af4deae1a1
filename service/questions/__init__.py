"""What every question shares: parameters, paging, hints, the budget, and the table of them all."""
