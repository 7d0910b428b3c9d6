"""Benchmarks that compare Rollwright with two baseline servers. Run `python -m benchmarks` in a clone.

`live` and `long_logs` have the measurements, `fight` the workload, `load` the clients, and `rivals` the baselines.
"""
