"""The websocket server."""

from rollwright.adapters.server.limits import Limits
from rollwright.adapters.server.listener import Server

__all__ = ["Limits", "Server"]
