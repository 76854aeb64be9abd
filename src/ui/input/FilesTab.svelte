<script lang="ts">
  import FileArchive from '@lucide/svelte/icons/file-archive';
  import FileBraces from '@lucide/svelte/icons/file-braces';
  import Folder from '@lucide/svelte/icons/folder';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Plus from '@lucide/svelte/icons/plus';
  import Replace from '@lucide/svelte/icons/replace';
  import X from '@lucide/svelte/icons/x';
  import { getAbortSignal } from 'svelte';
  import { unbundled, type Member } from '../../input/bundle';
  import { isNamedZip, withoutFolderMark } from '../../input/kinds';
  import type { Problem } from '../../problem/problem';
  import { useProject } from '../context';
  import Button from '../controls/Button.svelte';
  import EmptyState from '../controls/EmptyState.svelte';
  import { FirstRows } from '../controls/first-rows.svelte';
  import { formatBytes } from '../controls/format';
  import IconButton from '../controls/IconButton.svelte';
  import TextInput from '../controls/TextInput.svelte';
  import { t, word } from '../strings';
  import EncodingChoice from './EncodingChoice.svelte';
  import { chooseAndReceiveFiles, chooseAndReceiveFolder } from './receive';

  const project = useProject();
  const { work, sample, originals } = project;
  const firstRows = project.part(FirstRows);

  const MOST_LISTED = 100;
  /** More than this do not fit in the list without scrolling. */
  const MOST_WITHOUT_SEARCH = 5;
  let search = $state('');

  const given = $derived(work.input.files);
  const files = $derived(unbundled(given));
  const isSearchable = $derived(files.length > MOST_WITHOUT_SEARCH);
  const sought = $derived(isSearchable ? search.trim().toLowerCase() : '');
  const isFound = ({ name }: Member) => name.toLowerCase().includes(sought);
  /** Positions in `files`. */
  const found = $derived([...files.keys()].filter((position) => !sought || isFound(files[position])));
  /** A file that is still on its way has no size, and is only counted. */
  const shown = $derived(found.slice(0, MOST_LISTED).filter((position) => files[position].size !== undefined));
  const format = $derived(work.recipe.format);
  const isZip = ({ name }: Member) => isNamedZip(name);
  let listing = $state.raw<{ count: number; passedOver?: Problem }>();

  $effect(() => {
    if (files.length > 0) void firstRows.grow('files', MOST_LISTED);
  });

  $effect(() => {
    const [request, signal] = [{ input: given, format }, getAbortSignal()];
    listing = undefined;
    if (sample.isPartial || (files.length < 2 && !files.some(isZip))) return;
    // Files that cannot be listed cannot be read either, which is reported below this tab.
    project.callSample('listFiles', request, { signal }).then(
      (found) => signal.aborted || (listing = found),
      () => {},
    );
  });

  function removeFound() {
    work.editInput({ files: originals.without(given, isFound) });
    search = '';
  }
</script>

{#if files.length === 0}
  <EmptyState title={t.shell.files.none} hint={t.shell.start.formats}>
    <div class="choices">
      <Button icon={FolderOpen} onclick={() => chooseAndReceiveFiles(project, 'replace')}>
        {t.shell.files.choose}
      </Button>
      <Button icon={Folder} onclick={() => chooseAndReceiveFolder(project, 'replace')}>
        {t.shell.files.chooseFolder}
      </Button>
    </div>
  </EmptyState>
{:else}
  {#if isSearchable}
    <div class="search">
      <TextInput
        type="search"
        aria-label={t.shell.files.find(files.length)}
        placeholder={t.shell.files.find(files.length)}
        bind:value={search}
      />
      {#if sought && found.length > 1 && !sample.isPartial}
        <Button small onclick={removeFound}>{t.shell.files.removeFound(found.length)}</Button>
      {/if}
    </div>
  {/if}
  <ul aria-label={t.shell.inputTabs.files}>
    {#each firstRows.of('files', shown) as position, index (index)}
      {const file = $derived(files[position])}
      {const name = $derived(withoutFolderMark(file.name))}
      <li>
        {#if isZip(file)}<FileArchive size={15} />{:else}<FileBraces size={15} />{/if}
        <span class="name truncate" title={name}>{name}</span>
        <span class="size">{formatBytes(file.size ?? 0)}</span>
        <IconButton
          small
          icon={X}
          label={t.shell.files.remove(name)}
          onclick={() => work.editInput({ files: originals.without(given, (_, at) => at === position) })}
        />
      </li>
    {/each}
    {#if found.length > shown.length}<li>{t.shell.files.more(found.length - shown.length)}</li>{/if}
    {#if found.length === 0}<li>{t.shell.files.noneFound}</li>{/if}
  </ul>
  {#if listing && (listing.passedOver || listing.count !== files.length)}
    <p class="listing muted">
      {t.shell.files.read(listing.count)}
      {#if listing.passedOver}{word(listing.passedOver)}{/if}
    </p>
  {/if}
  <div class="tools">
    <Button small variant="ghost" icon={Plus} onclick={() => chooseAndReceiveFiles(project, 'add')}>
      {t.shell.files.add}
    </Button>
    <Button small variant="ghost" icon={Replace} onclick={() => chooseAndReceiveFiles(project, 'replace')}>
      {t.shell.files.replace}
    </Button>
    <IconButton
      small
      icon={Folder}
      label={t.shell.files.chooseFolder}
      onclick={() => chooseAndReceiveFolder(project, 'replace')}
    />
    <div class="encoding"><EncodingChoice /></div>
  </div>
{/if}

<style>
  ul {
    max-height: 148px;
    margin: 0;
    padding: 6px 6px 0 12px;
    overflow-y: auto;
  }

  .search {
    flex: none;
    gap: 6px;
    padding: 6px 12px 0;
  }

  .search :global(input) {
    flex: 1;
    min-width: 0;
    min-height: 26px;
  }

  li,
  .search,
  .tools {
    display: flex;
    align-items: center;
  }

  li {
    gap: 8px;
    height: var(--row-height);
    color: var(--text-muted);
  }

  .name {
    flex: 1;
    color: var(--text);
    font-weight: 500;
  }

  .size {
    font-size: var(--size-small);
    white-space: nowrap;
  }

  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    justify-content: center;
  }

  .listing {
    flex: none;
    padding: 2px 12px;
    font-size: var(--size-small);
    overflow-wrap: anywhere;
  }

  .tools {
    flex: none;
    flex-wrap: wrap;
    padding: 2px 6px 6px 4px;
  }

  .encoding {
    margin-left: auto;
    color: var(--text-muted);
    font-size: var(--size-small);
  }

  .encoding :global(select) {
    min-height: 24px;
    field-sizing: content;
  }
</style>
