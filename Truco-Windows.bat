@echo off
rem Starts Truco for this network and opens the browser. It needs no Python: uv fetches one.
rem Keep this file in ASCII, which reads the same in every code page.
setlocal
title Truco
pushd "%~dp0"
set "PATH=%PATH%;%CD%\.uv\bin"
set "SPOKEN=en"
for /f "tokens=3" %%L in ('reg query "HKCU\Control Panel\International" /v LocaleName') do set "SPOKEN=%%L"

if not exist pyproject.toml (
  call :say "Extract the whole ZIP first, and open this file from the new folder." "Extraia o ZIP inteiro primeiro e abra este arquivo na pasta nova."
  goto failed
)
if not exist .venv call :say "Setting Truco up. This takes a few minutes and the internet, only this once." "Preparando o Truco. Isso leva alguns minutos e precisa de internet, apenas desta vez."

set "UV_UNMANAGED_INSTALL=%CD%\.uv\bin"
call uv --version >nul 2>nul
if errorlevel 1 powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex" >nul
call uv sync --quiet --inexact --no-dev
if errorlevel 1 (
  call :say "The download failed. Check the internet connection, and open this file again." "O download falhou. Confira a internet e abra este arquivo de novo."
  goto failed
)

rem --proxy lets a tunnel that runs on this computer say who each visitor is.
call uv run --no-sync truco --lan --open --proxy 127.0.0.1 %*
if not errorlevel 1 exit /b 0

:failed
rem The window closes when this ends, so wait until the reason has been read.
pause
exit /b 1

:say
if /i "%SPOKEN:~0,2%"=="pt" (echo %~2) else (echo %~1)
exit /b
