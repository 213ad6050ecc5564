"""The same workloads without moonhost."""
