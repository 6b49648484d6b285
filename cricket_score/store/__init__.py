"""The club's file: its tables, transactions, migrations and backups."""
