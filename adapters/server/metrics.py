"""Prometheus metrics."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

_SECONDS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)


class Metrics:
    """One server's metrics. They never name a table or a seat."""

    def __init__(self, connections: Callable[[], int], tables: Callable[[], int]) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        Gauge("rollwright_connections", "Open websockets.", registry=registry).set_function(connections)
        Gauge("rollwright_tables", "Tables that are loaded.", registry=registry).set_function(tables)
        self.commands = Histogram(
            "rollwright_command_seconds",
            "Time from receiving a command to accepting it.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.commits = Histogram(
            "rollwright_commit_seconds", "Time to commit a batch of entries.", buckets=_SECONDS, registry=registry
        )
        self.refusals = Counter("rollwright_refusals", "Frames that were refused.", ["code"], registry=registry)

    def exposed(self) -> tuple[bytes, str]:
        return generate_latest(self._registry), "text/plain; version=0.0.4; charset=utf-8"
