id: M4
title: { en: Supervisor feedback, zh: 导师意见整理 }
purpose:
  en: Turn your supervisor's comments into clear actions and questions.
  zh: 把导师的意见整理为明确的行动和待确认的问题。
needs: { all: [M2] }
creates: [dissertation/supervisor_feedback_log.md]
gates: [Q3]
answersComments: true
instructions: |
  Start from the feedback: in the brief, or in the Word file that the supervisor returned, where read lists the comments
  and tracked changes after the text. Quote every open comment, and log the tracked changes that alter the meaning.

  Log each comment with its date, author and the draft that it concerns. Keep written comments verbatim, and mark those
  recalled from a meeting as recollection. Put your reading of a comment in a separate column. "So what?" in a margin
  may call for a sentence or for a new framing; when the cost differs that much, write a question to ask, with the
  student's proposed answer.

  Tell requirements from suggestions, and look for the single problem behind many local remarks. Note knock-on changes
  in other chapters. Where supervisors disagree, or advice has reversed, show both and propose raising it jointly. The
  student may decline advice with a reason. Add to the existing log, and close an item only when the change can be seen
  in the draft.
shape: |
  A running table of number, date, comment, interpretation, action, chapter, priority and status; recurring themes; a
  short message confirming next steps, for the student to send.
review:
  - Every comment supplied is logged, and earlier entries are preserved.
  - No interpretation or approval is put in the supervisor's mouth.
