"""Real servers, slow obvious solvers and small data, for tests and benchmarks."""
