id: A3
title: { en: Theoretical framework, zh: 理论框架 }
purpose:
  en: Choose a theory that does real work in the study, and define its concepts.
  zh: 选择真正能支撑研究的理论，并界定核心概念。
needs: { all: [A1] }
creates: [theoretical_framework.md]
gates: [Q1, Q2]
instructions: |
  Compare two or three theories that could explain the phenomenon. For each, ask what it assumes about actors, at what
  level it works, and what it would make the researcher measure or notice that they otherwise would not. Choose on that
  basis, not on popularity. Combine theories only if their assumptions can both be true.

  Define each construct so that it can be told from its neighbours and does not contain its own outcome. Explain every
  link as a process. State the conditions under which the account should fail. Say whether the study tests the theory,
  extends it, or uses it as a lens; in inductive work keep the concepts loose enough for the data to surprise.

  Take definitions from the texts at hand. If you know an original only through a later author, write "as cited in" and
  list it to be obtained.
shape: |
  The choice and the theories passed over; a table of constructs, definitions, sources and possible indicators; the
  argument for each link; a small Mermaid diagram; boundary conditions.
review:
  - Removing the theory would change the design or the interpretation.
  - Diagram, table and prose hold the same constructs and links.
  - Definitions are faithful to their sources, and no link jumps levels of analysis unexplained.
