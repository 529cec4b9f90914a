"""The command line. Each subcommand is imported only when it runs."""
