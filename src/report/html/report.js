// Filters the report's lists and draws its node maps. Text goes in only as text, never as markup.
'use strict';

const PAGE_SIZE = 50;
const CAUSE_PAGE_SIZE = 6;

function element(tag, className, text = '') {
  return Object.assign(document.createElement(tag), {className, textContent: text});
}

let mapData;

/** The nodes of a workload's map, and the words for each reason. */
function mapOf(details) {
  mapData ??= JSON.parse(document.getElementById('maps').textContent);
  const map = mapData.maps[details.dataset.map];
  const nodes = mapData.nodeLists[map.nodes].map(([name, zone, pool], at) => {
    const letter = map.cells[at];
    return {name, zone, pool, reason: letter.toLowerCase().charCodeAt(0) - 97, runsHere: letter < 'a'};
  });
  return {nodes, reasons: ['takes the pod', ...map.reasons.slice(1)]};
}

function cell(reason, runsHere) {
  const sign = reason === 0 ? '\u2713' : String.fromCharCode(64 + reason);
  return element('span', `cell ${reason === 0 ? 'takes' : 'refuses'}${runsHere ? ' runs' : ''}`, sign);
}

function legend(reasons, nodes) {
  const list = element('ul', 'legend');
  const add = (sample, words, count) => {
    if (count > 0) list.appendChild(element('li', '')).append(sample, ` ${words} (${count})`);
  };
  reasons.forEach((words, reason) => add(cell(reason, false), words, nodes.filter(one => one.reason === reason).length));
  add(element('span', 'cell runs', '\u00a0'), 'has one of its pods', nodes.filter(one => one.runsHere).length);
  return list;
}

function groupedBy(key, nodes) {
  const groups = new Map();
  for (const node of nodes) groups.has(node[key]) ? groups.get(node[key]).push(node) : groups.set(node[key], [node]);
  return [...groups].sort(([one], [other]) => one.localeCompare(other));
}

/** A map is one stop for Tab. The arrow keys go from node to node, and each is named below its pool. */
function letNodesBeChosen(zones) {
  const cells = [...zones.querySelectorAll('.cell')];
  const chosen = element('p', 'chosen');
  let current = cells[0];
  current.tabIndex = 0;
  zones.addEventListener('focusin', ({target}) => {
    current.tabIndex = -1;
    (current = target).tabIndex = 0;
    chosen.textContent = target.title;
    target.parentNode.after(chosen);
  });
  zones.addEventListener('keydown', event => {
    const at = cells.indexOf(current);
    const next = {ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: cells.length - 1}[event.key];
    if (next === undefined) return;
    event.preventDefault();
    cells[next]?.focus();
  });
}

function drawMap(details) {
  const {nodes, reasons} = mapOf(details);
  const zones = element('div', 'zones');
  for (const [zone, inZone] of groupedBy('zone', nodes)) {
    const box = zones.appendChild(element('div', 'zone'));
    box.append(element('h4', '', zone || 'No zone'));
    for (const [pool, inPool] of groupedBy('pool', inZone)) {
      box.append(element('small', '', `${pool || 'No pool'}: ${inPool.length} node${inPool.length === 1 ? '' : 's'}`));
      const cells = box.appendChild(element('div', 'cells'));
      for (const node of inPool) {
        const title = `${node.name}: ${reasons[node.reason]}`;
        Object.assign(cells.appendChild(cell(node.reason, node.runsHere)), {title, ariaLabel: title, role: 'img', tabIndex: -1});
      }
    }
  }
  letNodesBeChosen(zones);
  details.querySelector('.map').append(
      legend(reasons, nodes), element('small', '', 'Tap a node, or use the arrow keys, to see its name.'), zones);
}

function drawMapsWhenOpened() {
  document.addEventListener('toggle', ({target}) => {
    if (target.open && 'map' in target.dataset && !target.querySelector('.zones')) drawMap(target);
  }, true);
  const first = document.querySelector('details[data-map]');
  if (first) first.open = true;
}

const searchTexts = new Map();

/** A workload is also found by the nodes that it runs on. */
function searchText(item) {
  if (!searchTexts.has(item)) {
    const hosts = 'map' in item.dataset ? mapOf(item).nodes.filter(one => one.runsHere).map(one => one.name) : [];
    searchTexts.set(item, [item.textContent, item.dataset.name ?? '', ...hosts].join(' ').toLowerCase());
  }
  return searchTexts.get(item);
}

/** Gives a function that shows a page of the list's items that match a filter, and counts them. */
function pager(list) {
  const items = [...list.querySelectorAll('.item')].filter(one => one.closest('.list') === list);
  const isInWorkload = list.closest('.item') !== null;
  const more = list.appendChild(element('button', ''));
  let matching = [];
  let count = 0;
  const show = size => {
    const page = matching.slice(count, count += size);
    for (const item of page) item.classList.add('shown');
    more.hidden = count >= matching.length;
    more.textContent = `Show more (${matching.length - count} left)`;
    return page;
  };
  more.addEventListener('click', () => {
    const [first] = show(2 * PAGE_SIZE);
    (first.querySelector('summary') ?? Object.assign(first, {tabIndex: -1})).focus();
  });
  return (words, levels) => {
    if (isInWorkload) [words, levels] = [[], ''];
    for (const item of items) item.classList.remove('shown');
    matching = items.filter(item => words.every(word => searchText(item).includes(word)) &&
                                (!levels || levels.includes(item.dataset.level)));
    list.hidden = matching.length === 0 && items.length > 0;
    count = 0;
    show(list.tagName === 'ARTICLE' ? CAUSE_PAGE_SIZE : PAGE_SIZE);
    return isInWorkload ? 0 : matching.length;
  };
}

/** The filter lives in the address, so that it outlasts a reload and can be shared. */
function filterLists() {
  const form = document.getElementById('filter');
  const {words, level, matches} = form.elements;
  const pagers = [...document.querySelectorAll('.list')].map(pager);
  const apply = () => {
    const wanted = words.value.toLowerCase().split(/\s+/).filter(Boolean);
    const count = pagers.reduce((sum, show) => sum + show(wanted, level.value), 0);
    matches.value = wanted.length || level.value ? `${count} match${count === 1 ? '' : 'es'}` : '';
    for (const section of document.querySelectorAll('section'))
      section.hidden = matches.value !== '' && !section.querySelector(':scope > .list:not([hidden])');
  };
  const remember = () => {
    const query = new URLSearchParams([['words', words.value], ['level', level.value]].filter(([, value]) => value));
    history.replaceState(null, '', `${location.pathname}${query.size ? '?' : ''}${query}${location.hash}`);
  };
  const follow = () => {
    const query = new URLSearchParams(location.search);
    words.value = query.get('words') ?? '';
    level.value = query.get('level') ?? '';
    apply();
    reveal(document.getElementById(decodeURIComponent(location.hash.slice(1))));
  };
  form.addEventListener('input', () => { apply(); remember(); });
  form.addEventListener('submit', event => event.preventDefault());
  for (const event of ['pageshow', 'popstate']) addEventListener(event, follow);
}

/** What a link leads to is shown, whatever the filter and the pages hide. */
function reveal(target) {
  if (!target) return;
  for (let above = target; above; above = above.parentElement) above.hidden = false;
  target.classList.add('shown');
  if (target.tagName === 'DETAILS') target.open = true;
  target.scrollIntoView();
  target.querySelector(':scope > summary')?.focus({preventScroll: true});
}

function offerJson() {
  const blob = new Blob([document.getElementById('report').textContent], {type: 'application/json'});
  Object.assign(document.getElementById('download'), {href: URL.createObjectURL(blob), hidden: false});
}

filterLists();
drawMapsWhenOpened();
offerJson();
