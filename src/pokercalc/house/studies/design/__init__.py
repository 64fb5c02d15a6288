"""The search for pay tables with a given house edge."""
