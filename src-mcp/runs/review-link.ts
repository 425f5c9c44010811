/** Opens the review in the app. */
export function formatReviewLink(runId: string, taskId: string): string {
  return `qiongli://review/${runId}/${taskId}`;
}
