id: M5
title: { en: Milestones and risks, zh: 进度与风险计划 }
purpose:
  en: Work back from the deadline to a schedule that can survive setbacks.
  zh: 从截止日期倒推，制定经得起意外的进度计划。
needs: { all: [M1] }
creates: [dissertation/milestone_plan.md]
gates: [Q4]
instructions: |
  Work backwards from submission through the institution's fixed points, such as proposal defence, progress review,
  notice to submit and external or blind review. Use the hours that the student really has, after teaching, jobs, care
  and holidays. Without dates, plan in numbered weeks.

  Make each milestone a thing that can be handed over, such as "methods chapter sent to supervisor". Show the waits that
  effort cannot shorten: ethics review, data access, recruitment and supervisors' reading. Find the chain that sets the
  end date, put writing alongside the waits, and keep a fifth of the time unassigned.

  For each main risk give an early sign, a date for deciding, and the fallback. If the work does not fit, say so and
  propose what to cut.
shape: |
  A table of milestone, deliverable, dependency and date; the critical path; a risk register; and the next two weeks in
  detail.
review:
  - The order respects dependencies, with approval before data collection.
  - Fixed dates have a source, and estimated durations are labelled as estimates.
