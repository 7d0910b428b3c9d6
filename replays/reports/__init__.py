"""A session's report, as one web page."""
