import { Job, JobStatus } from './job.entity';
const assertDone = (job: Job) => { if (job.status !== JobStatus.Done) throw new Error(); };
export const again = (job: Job) => { assertDone(job); job.status = JobStatus.Queued; };
export function fall(job: Job) { switch (job.status) { case 'queued': log(); case 'running': job.status = 'done'; break; } }
export async function stop(jobs: Repository<Job>) {
  await jobs.update({ status: Not(In(['done', 'failed', 'running'])) }, { status: JobStatus.Failed });
}
