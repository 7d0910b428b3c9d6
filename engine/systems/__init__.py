"""The bundled games. Each is reached only through the `rollwright.systems` entry point."""
