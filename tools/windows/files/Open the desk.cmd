@echo off
title cricket-score
if not exist "%~dp0python\python.exe" goto zipped
rem Nothing is saved in this folder, because an upgrade replaces it.
cd /d "%USERPROFILE%"
"%~dp0cricket-score.exe" open
if not errorlevel 1 exit /b 0
pause
exit /b 1

:zipped
echo Unzip cricket-score first: right-click the zip and choose Extract All.
echo Then double-click "%~n0" in the new folder.
pause
exit /b 1
