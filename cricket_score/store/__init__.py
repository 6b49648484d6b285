"""The club's file: its tables, transactions, migrations and backups. Only `club` uses it."""
