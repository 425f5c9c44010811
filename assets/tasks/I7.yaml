id: I7
title: { en: Build and profile the code, zh: 编写代码与性能分析 }
purpose:
  en: Write the planned code, then record how it behaves when you run it.
  zh: 按计划编写代码，待你运行后记录其实际表现。
needs: { all: [I6] }
creates: [analysis/, code/performance_profile.md]
revises: [code/container_config/, code/documentation/]
gates: [Q4]
instructions: |
  Carry out code/plan.md against the specification. If either proves wrong, say so openly and do not quietly build
  something else. Test results and timings exist only once the researcher has run the code.
shape: |
  Code and tests in analysis/, whose entry point begins with how to run it, and a profile giving machine, input size,
  test outcomes, time and memory. Add an environment recipe in code/container_config/ or a usage guide in
  code/documentation/ only if the brief or the plan asks for one.
review:
  - Each planned step is implemented with its test, or listed as not done.
  - Every pass, failure and timing that is reported appears in a log.
steps:
  - id: build
    title: { en: Write the code, zh: 编写代码 }
    outputs: [analysis/, code/container_config/, code/documentation/]
    instructions: |
      Write complete code and the acceptance tests, with no placeholder functions. Take package versions from the
      project's lock files, or have the set-up record them. Provide one command that runs the tests and a small example,
      and logs the outcomes, the time of each stage, peak memory and the machine to a text file in analysis/.

      Before you submit a script, run it with your host's own shell in a temporary folder outside the project, on a copy
      of the data or on made-up rows, and mend what fails. Say in the summary what you ran, or that you could not. A
      trial's output is no result.
  - id: profile
    title: { en: Record the run, zh: 记录运行情况 }
    outputs: [code/performance_profile.md, analysis/, code/documentation/]
    waitsFor:
      en: Run the command given at the top of the main script in analysis/, keep its log in the project even if it fails, then say that you are ready.
      zh: 请运行 analysis/ 中主脚本开头给出的命令；即使失败也请把日志保留在项目中，然后告知可以继续。
    instructions: |
      Read the log, and deal with correctness before speed. Mend the cause of a failure without loosening its test, and
      mark the mended code as not yet rerun. Report where the time went, and what the full-size job may need, labelled
      as extrapolation.
