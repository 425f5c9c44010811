id: I9
title: { en: Replication package, zh: 复现材料打包 }
purpose:
  en: Prepare the documents and file list for depositing your code and data.
  zh: 为代码与数据的存档发布准备说明文档和文件清单。
needs: { any: [I4, I7] }
creates: [release/]
gates: [Q3, Q4]
instructions: |
  Write for someone who downloads the archive in ten years. The README says where each dataset came from and how to get
  those that cannot be included, what software and hardware are needed, which command runs everything, and which program
  makes each table and figure. Give running times only from logs.

  List the files to ship by name, so that nothing goes in by default. Keep out personal data, linkage keys, credentials,
  publishers' PDFs and data under a restrictive licence, and warn that version history can hold them too. Code and data
  need separate licences, which the owners choose; lay out the options and any conflict with dependencies.

  Draft CITATION.cff from known authorship, leaving the DOI until a repository such as Zenodo or Dataverse issues one.
  Carry forward unresolved findings of the audit as known issues.
shape: |
  In release/: CITATION.cff, and README.md with a manifest of included and withheld files and the reasons. Your summary
  lists what is left to do, ending with a rerun from the unpacked archive and the deposit.
review:
  - Every file in the manifest exists, and the code needs nothing that is unaccounted for.
  - Nothing confidential is listed for release, and no deposit or licence is presumed.
