"""The return report of any house game, with the formulas of its workbook."""
