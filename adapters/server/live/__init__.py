"""Live play: connections, and the tables that they sit at."""
