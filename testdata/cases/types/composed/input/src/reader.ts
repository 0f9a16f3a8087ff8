import { z } from 'zod';

const stamped = z.object({ createdAt: z.coerce.date() });
export const Tier = z.enum(['free', 'paid']);
export const ReaderSchema = stamped.extend({
  tier: Tier.default('free'),
  mentor: z.lazy(() => ReaderSchema).optional(),
});

export const KINDS = ['paper', 'audio'] as const;
interface Keyed { id: string }
/** A book that a reader waits for. */
export type Hold = Keyed & { kind: (typeof KINDS)[number]; note?: string; onReady: () => void };
export interface HoldListProps { holds: Hold[] }
export class Shelver { constructor(private readonly holds: Hold[]) {} run() {} }
