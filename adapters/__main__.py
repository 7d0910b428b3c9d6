from rollwright.adapters.cli import main

main()
