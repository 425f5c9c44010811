id: L7
title: { en: Ready to hand in, zh: 作业提交前检查 }
purpose:
  en: Check the finished work against every requirement before you hand it in.
  zh: 提交之前，对照各项要求检查完成的作业。
needs: { any: [L2, L6] }
creates: [assignment/submission_checklist.md]
gates: [Q3]
instructions: |
  Name the file that you are checking, and take the requirements from the assignment itself. Confirm that all parts of
  the question are answered, required sections and appendices are present, citations and references match both ways,
  quotations have pages, and no prompts or notes to self remain. Check the rule on names or candidate numbers, and that
  the declaration of AI use reflects the help recorded in this project.

  Your word count is an estimate, and you cannot see page layout or the submission portal. Hand those checks to the
  student, with the file name, the deadline and its time zone, and a reminder to keep the receipt. This late, raise only
  what risks a penalty or can be mended in minutes.
shape: |
  Ready or not ready, in a line; what must be fixed; then each requirement as met, unmet or for the student to check.
review:
  - Each item marked as met was seen in the final file.
  - Every formal requirement of the assignment is on the list.
