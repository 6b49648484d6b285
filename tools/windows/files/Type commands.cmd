@echo off
title cricket-score
if not exist "%~dp0python\python.exe" goto zipped
rem Nothing is saved in this folder, because an upgrade replaces it.
cd /d "%USERPROFILE%"
set "PATH=%~dp0;%PATH%"
cmd /k cricket-score.exe --help
exit /b

:zipped
echo Unzip cricket-score first: right-click the zip and choose Extract All.
echo Then double-click "%~n0" in the new folder.
pause
exit /b 1
