id: A1
title: { en: Research question, zh: 研究问题 }
purpose:
  en: Turn a topic into one question that a study could answer.
  zh: 把一个主题收窄为一项研究能够回答的问题。
creates: [framing/research_question.md]
gates: [Q1]
instructions: |
  Find out from the brief and the project's files what the researcher wants to learn, then state it as one question.
shape: |
  The question, its terms defined, and what is out of scope.
review:
  - A named kind of data could answer the question.
  - Nothing about the researcher's setting is assumed without a source.
