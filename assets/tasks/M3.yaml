id: M3
title: { en: Draft a chapter, zh: 撰写学位论文章节 }
purpose:
  en: Draft one chapter from your material, in its place in the whole argument.
  zh: 依据你的材料起草一章，并使其融入全文论证。
needs: { all: [M2] }
creates: [dissertation/chapters/]
gates: [Q1, Q2]
addsReferences: true
instructions: |
  Write the chapter that the brief names, or the next one whose material is ready. Read its entry in the chapter map,
  its neighbours and any supervisor's comments on it. Keep within the institution's rule on AI; where generated prose is
  not allowed, give a detailed plan with sources and questions.

  An examiner wants to see judgement, which a journal article often hides. Explain why each choice was made and what was
  rejected. In a literature chapter, evaluate and take a position. In a methods chapter, justify what was done without
  reciting a textbook. In a findings chapter, show enough data for the reader to disagree.

  Open with what the chapter will establish, and close with what it has, and what follows. Refer back instead of
  repeating. Mark where results, fieldwork details or the student's own reflections are still needed, and acknowledge
  text drawn from their published papers.
shape: |
  One file in dissertation/chapters/, named as in the map, in the markup and citation style of the other chapters. An
  existing draft is edited, not replaced.
review:
  - The chapter does the job that the map gives it, in terms consistent with the others.
  - Decisions and findings are the student's documented ones, with omissions marked.
