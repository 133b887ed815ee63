; A per-user installer: it needs no admin rights. build.py gives VERSION, APP and OUT.
!include LogicLib.nsh
!include MUI2.nsh
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Pitchload"
; Windows keeps this folder on every user's PATH.
!define COMMAND "$LOCALAPPDATA\Microsoft\WindowsApps\pitchload.cmd"

Name "Pitchload"
OutFile "${OUT}"
RequestExecutionLevel user
InstallDir "$LOCALAPPDATA\Programs\Pitchload"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Pitchload"
VIAddVersionKey FileDescription "Pitchload installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See NOTICES.txt"

!define MUI_FINISHPAGE_RUN "$INSTDIR\pitchload-window.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your clubs and their backups stay."
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows cannot replace a running program's files, and removing the rest would break it.
!macro WAIT_UNTIL_CLOSED PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Pitchload is open. Close it, then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

Section
  !insertmacro WAIT_UNTIL_CLOSED pitchload-window.exe
  !insertmacro WAIT_UNTIL_CLOSED pitchload.exe
  RMDir /r "$INSTDIR\_internal"
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Pitchload.lnk" "$INSTDIR\pitchload-window.exe"
  CreateDirectory "$LOCALAPPDATA\Microsoft\WindowsApps"
  FileOpen $0 "${COMMAND}" w
  FileWrite $0 '@"%LOCALAPPDATA%\Programs\Pitchload\pitchload.exe" %*$\r$\n'
  FileClose $0
  WriteRegStr HKCU "${LISTING}" DisplayName "Pitchload"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\pitchload-window.exe"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

; Only what was installed is removed, even if a club was saved beside it.
Section Uninstall
  !insertmacro WAIT_UNTIL_CLOSED pitchload-window.exe
  !insertmacro WAIT_UNTIL_CLOSED pitchload.exe
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\pitchload.exe"
  Delete "$INSTDIR\pitchload-window.exe"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Pitchload.lnk"
  Delete "${COMMAND}"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
