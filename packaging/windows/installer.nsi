; Installs for the current user alone, so it needs no administrator.
; Takes VERSION, STAGE, DELETE, ICON and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\IcrStudio"
!define PROGRAM "$INSTDIR\icr-studio.exe"

Name "ICR Studio"
BrandingText "ICR Studio ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\ICR Studio"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_LICENSEPAGE_BUTTON "$(^NextBtn)"
!define MUI_LICENSEPAGE_TEXT_BOTTOM "ICR Studio is free software. You may use it without accepting anything."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_LICENSE "${STAGE}/LICENSE.txt"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro AddFileType suffix type description
    WriteRegStr HKCU "${CLASSES}\${suffix}" "" "${type}"
    WriteRegStr HKCU "${CLASSES}\${type}" "" "${description}"
    WriteRegStr HKCU "${CLASSES}\${type}\DefaultIcon" "" '"${PROGRAM}",0'
    WriteRegStr HKCU "${CLASSES}\${type}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro RemoveFileType suffix type
    ; Another program may have taken the suffix since.
    ReadRegStr $0 HKCU "${CLASSES}\${suffix}" ""
    ${If} $0 == "${type}"
        DeleteRegValue HKCU "${CLASSES}\${suffix}" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\${suffix}"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${type}"
!macroend

Section
    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; The shortcut starts the program in this folder, where its first dialog then opens.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\ICR Studio.lnk" "${PROGRAM}"
    !insertmacro AddFileType .icr IcrStudio.Project "ICR Studio project"
    !insertmacro AddFileType .lesson IcrStudio.Lesson "ICR Studio lesson"
    ${RefreshShellIcons}

    WriteRegStr HKCU "${UNINSTALL}" DisplayName "ICR Studio"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL}" Publisher "The ICR Studio maintainers"
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
    ; A program that is running cannot be deleted.
    ${Do}
        ClearErrors
        Delete "${PROGRAM}"
        ${IfNot} ${Errors}
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL "Close ICR Studio, and then try again." /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
    !include "${DELETE}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\ICR Studio.lnk"
    !insertmacro RemoveFileType .icr IcrStudio.Project
    !insertmacro RemoveFileType .lesson IcrStudio.Lesson
    DeleteRegKey HKCU "${UNINSTALL}"
    ${RefreshShellIcons}
SectionEnd
