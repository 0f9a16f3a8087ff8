import { Job, JobStatus } from './job.entity';
function begin(j: Job) { j.status = JobStatus.Running; }
export async function start(job: Job) { if (job.status !== JobStatus.Queued) throw new Error(); begin(job); }
export class JobService {
  async finish(id: number) { const job = await this.jobs.findOneByOrFail({ id }); this.assertRunning(job); job.status = JobStatus.Done; }
  private assertRunning(job: Job) { if (job.status !== JobStatus.Running) throw new Error(); }
  async retry(id: number) { const job = await this.jobs.findOneByOrFail({ id }); const { status } = job; if (status !== 'failed') return; job.status = 'queued'; }
  async abort(job: Job) { if (['done', 'failed'].indexOf(job.status) !== -1) return; Object.assign(job, { status: JobStatus.Failed }); }
}
