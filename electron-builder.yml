appId: org.qiongli.desktop
artifactName: Qiongli-${version}-${os}-${arch}.${ext}
icon: assets/icons/icon.png
publish: null
directories:
  output: release

# Everything but keytar is bundled into dist/app. keytar uses Node-API, so it needs no rebuild for Electron.
npmRebuild: false
files:
  - dist/app/**
  - '!node_modules/**'
  - from: node_modules/keytar
    to: node_modules/keytar
    filter: [package.json, lib/keytar.js, build/Release/keytar.node]
asarUnpack: '**/*.node'
extraResources:
  - { from: dist/bin, to: bin }
  - { from: dist/THIRD-PARTY-NOTICES.txt, to: THIRD-PARTY-NOTICES.txt }

protocols:
  - { name: Qiongli review, schemes: [qiongli] }

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  resetAdHocDarwinSignature: true

mac:
  target: dmg
  category: public.app-category.education
  hardenedRuntime: true
  binaries: [Contents/Resources/bin/qiongli]

win:
  target: nsis
nsis:
  oneClick: true
  perMachine: false

linux:
  target: [AppImage, deb, tar.gz]
  # The deb links this name into /usr/bin, and "qiongli" belongs to the command line.
  executableName: qiongli-desktop
  category: Science
  maintainer: Qiongli maintainers
