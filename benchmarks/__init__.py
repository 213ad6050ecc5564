"""Times moonhost beside its peers: `python -m benchmarks`."""
