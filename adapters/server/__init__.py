"""The websocket server.

`listener` accepts connections and routes HTTP requests, `live` runs the tables, and `workers` answers queries.
`static` and `foundry` serve the web page and the Foundry module. The other modules handle daily backups, addresses,
limits, logging, metrics and process settings.
"""

from rollwright.adapters.server.limits import Limits
from rollwright.adapters.server.listener import Server

__all__ = ["Limits", "Server"]
