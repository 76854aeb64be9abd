import type { Mistake } from '../../recipe/mistake';
import { callSample } from '../../worker/client';
import { toastError } from '../controls/toast.svelte';
import { createLatest } from '../state/latest';
import { work } from '../state/work.svelte';
import { word } from '../strings';

/** What is wrong with the recipe. It is checked in a worker, as that takes long for thousands of columns. */
class MistakesState {
  #all = $state.raw<Mistake[]>([]);

  /** The first mistake in an option or beneath it, in words. */
  at(...option: Mistake['at']): string | undefined {
    return wordFirst(this.#all, option);
  }

  /** The mistake in an option itself, in words. */
  exactlyAt(...option: Mistake['at']): string | undefined {
    const sameDepth = this.#all.filter(({ at }) => at.length === option.length);
    return wordFirst(sameDepth, option);
  }

  /** For as long as the calling component lives. */
  follow(): void {
    const whenFree = createLatest();
    $effect(() => {
      const { recipe } = work;
      whenFree(() => callSample('findMistakes', recipe).then((found) => void (this.#all = found), toastError));
    });
  }
}

export const mistakes = new MistakesState();

function wordFirst(among: Mistake[], option: Mistake['at']): string | undefined {
  const found = among.find(({ at }) => option.every((key, depth) => at[depth] === key));
  return found && word(found.problem);
}
