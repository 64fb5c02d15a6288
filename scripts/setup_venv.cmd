@echo off
rem Run setup_venv.py. The installer from python.org leaves only the launcher, py, on the path.
if not defined PYTHON for %%L in (py.exe) do if not "%%~$PATH:L"=="" set "PYTHON=py"
if not defined PYTHON set "PYTHON=python"
"%PYTHON%" "%~dp0setup_venv.py" %*
exit /b %errorlevel%
