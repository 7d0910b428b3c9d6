"""The subcommands of `rollwright`."""
