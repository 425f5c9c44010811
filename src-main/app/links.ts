const REVIEW_LINK = /^qiongli:\/\/review\/([\w-]{1,64})\/(\w{1,16})\/?$/;

export function formatReviewRoute(runId: string, taskId: string): string {
  return `/review/${runId}/${taskId}`;
}

/** Any web page can send a link, so it may only open a review. Everything else is ignored. */
export function findLinkedRoute(candidates: string[]): string | undefined {
  const link = candidates.map((candidate) => REVIEW_LINK.exec(candidate)).find((match) => match !== null);
  return link && formatReviewRoute(link[1]!, link[2]!);
}
