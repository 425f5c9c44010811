id: I6
title: { en: Code plan, zh: 代码实现计划 }
purpose:
  en: Break the specification into small steps that can each be tested.
  zh: 把需求说明拆成可以逐一检验的小步骤。
needs: { all: [I5] }
creates: [code/plan.md]
gates: [Q4]
instructions: |
  Survey the code that exists and the libraries that already do part of the job. Choose the simplest structure that the
  researcher can maintain alone; a few scripts often beat a package. Keep computation apart from reading files and
  drawing plots, and parameters in one place.

  Order the work so that a tiny case runs from input to final table first. Take the riskiest numerical piece next. For
  each step name the files, the function signatures, the requirements it meets and the test that ends it. Plan to save
  costly intermediate results, to resume long jobs, and to give parallel jobs separate random streams. Put optimisation
  after a correct version has been measured, and label any running time as a guess.
shape: |
  A file layout and data flow; dependencies with reasons; ordered steps with their tests; risks and fallbacks; a table
  from requirement to step.
review:
  - Every requirement has a step, and no step builds something unrequired.
  - Each step can be tested using only those before it.
