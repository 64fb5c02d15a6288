"""What house games share: wagers, returns, risk and comparison. It knows no game."""
