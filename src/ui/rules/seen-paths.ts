import { memberStep } from '../../path/format';
import type { Job } from '../../storage/work';
import { placesIn } from '../../suggest/reach';
import type { Structure } from '../../suggest/structure';

/** The job, with every place of the structure among those that it has seen. */
export function withSeen<Seeing extends Pick<Job, 'seenPaths'>>(job: Seeing, structure: Structure): Seeing {
  const paths = new Set(job.seenPaths);
  const known = paths.size;
  const visit = (place: Structure, path: string) => {
    paths.add(path);
    for (const [name, inner] of placesIn(place)) visit(inner, path + (name === undefined ? '[*]' : memberStep(name)));
  };
  visit(structure, '$');
  return paths.size === known ? job : { ...job, seenPaths: [...paths] };
}
