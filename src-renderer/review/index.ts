export { Manuscript } from './Manuscript.tsx';
export { Review } from './Review.tsx';
