@echo off
rem Run pokercalc from this checkout, setting it up first if need be.
setlocal
call "%~dp0scripts\setup_venv.cmd"
if errorlevel 1 exit /b 1
"%~dp0.venv\Scripts\python.exe" -m pokercalc %*
exit /b %errorlevel%
