import * as z from 'zod/mini';

export const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const sourceSchema = z.strictObject({ url: z.string() });

export type Source = z.infer<typeof sourceSchema>;
