import * as z from 'zod';
import { InputError } from '../../errors.ts';
import { EXTRA_FORMATS } from '../../formats/writers/files.ts';
import { METHODS } from '../../stages/settings.ts';

/** What a stack or a single upload may choose. These are the options of `ppim extract`. */
export const runOptionsSchema = z
  .strictObject({
    method: z.enum(METHODS),
    useLinks: z.boolean(),
    assumeRelevant: z.boolean(),
    minRelevance: z.number().min(0).max(1),
    species: z.string().regex(/^[1-9]\d*$/),
    formats: z.array(z.enum(EXTRA_FORMATS)),
  })
  .partial();
export type RunOptions = z.infer<typeof runOptionsSchema>;

const uploadOptionsSchema = runOptionsSchema.extend({
  sweep: z
    .string()
    .regex(/^[\w-]{1,64}$/)
    .optional(),
});
export type UploadOptions = z.infer<typeof uploadOptionsSchema>;

export function parseUploadOptions(json = '{}'): UploadOptions {
  try {
    return uploadOptionsSchema.parse(JSON.parse(json));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : 'they are not JSON';
    throw new InputError(`The options in the upload's metadata are not valid: ${cause}`);
  }
}
