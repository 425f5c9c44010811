import { z } from 'zod';

// zod compiles each object's parser on first use, which costs a short-lived process more than it saves.
z.config({ jitless: true });
