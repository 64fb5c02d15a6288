@echo off
rem Run the tests, setting up first if need be. Arguments go to pytest.
setlocal
call "%~dp0scripts\setup_venv.cmd" test
if errorlevel 1 exit /b 1
cd /d "%~dp0"
.venv\Scripts\python.exe -m pytest %*
exit /b %errorlevel%
