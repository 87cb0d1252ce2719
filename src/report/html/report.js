// Filters the report's lists and draws its node maps. Text goes in only as text, never as markup.
'use strict';

const PAGE_SIZE = 100;
const FEASIBLE_HUE = 135;
const REASON_HUES = [0, 215, 40, 285, 185, 325, 20, 250];

function element(tag, className, text = '') {
  return Object.assign(document.createElement(tag), {className, textContent: text});
}

function cell(reason, runsHere) {
  const sign = reason === 0 ? '\u2713' : String.fromCharCode(64 + reason);
  const made = element('span', runsHere ? 'cell runs' : 'cell', sign);
  made.style.setProperty('--hue', reason === 0 ? FEASIBLE_HUE : REASON_HUES[(reason - 1) % REASON_HUES.length]);
  return made;
}

function legend(reasons, nodes) {
  const list = element('ul', 'legend');
  const add = (sample, words, count) => {
    if (count > 0) list.appendChild(element('li', '')).append(sample, ` ${words} (${count})`);
  };
  reasons.forEach((words, reason) => add(cell(reason, false), words, nodes.filter(one => one.reason === reason).length));
  add(element('span', 'cell runs plain', '\u00a0'), 'has one of its pods', nodes.filter(one => one.runsHere).length);
  return list;
}

function groupedBy(key, nodes) {
  const groups = new Map();
  for (const node of nodes) groups.has(node[key]) ? groups.get(node[key]).push(node) : groups.set(node[key], [node]);
  return [...groups].sort(([one], [other]) => one.localeCompare(other));
}

function drawMap(details, data) {
  const map = data.maps[details.dataset.map];
  const reasons = ['takes the pod', ...map.reasons.slice(1)];
  const nodes = data.nodeLists[map.nodes].map(([name, zone, pool], at) => {
    const letter = map.cells[at];
    return {name, zone, pool, reason: letter.toLowerCase().charCodeAt(0) - 97, runsHere: letter < 'a'};
  });
  const zones = element('div', 'zones');
  for (const [zone, inZone] of groupedBy('zone', nodes)) {
    const box = zones.appendChild(element('div', 'zone'));
    box.append(element('h4', '', zone || 'No zone'));
    for (const [pool, inPool] of groupedBy('pool', inZone)) {
      box.append(element('small', '', `${pool || 'No pool'}: ${inPool.length} node${inPool.length === 1 ? '' : 's'}`));
      const cells = box.appendChild(element('div', 'cells'));
      for (const node of inPool)
        cells.appendChild(cell(node.reason, node.runsHere)).title = `${node.name}: ${reasons[node.reason]}`;
    }
  }
  // A phone has no pointer to hover with.
  const chosen = element('p', 'chosen', 'Tap a node to see its name.');
  zones.addEventListener('click', event => chosen.textContent = event.target.title || chosen.textContent);
  details.append(legend(reasons, nodes), zones, chosen);
}

function drawMapsWhenOpened() {
  const source = document.getElementById('maps');
  let data;
  document.addEventListener('toggle', ({target}) => {
    if (!target.open || !('map' in target.dataset) || target.querySelector('.zones')) return;
    data ??= JSON.parse(source.textContent);
    drawMap(target, data);
  }, true);
  const first = document.querySelector('details[data-map]');
  if (first) first.open = true;
}

/** Gives a function that shows the section's items that match a filter. */
function pager(section) {
  const items = [...section.querySelectorAll('.item')].map(node => ({node, text: node.textContent.toLowerCase()}));
  const more = section.appendChild(element('button', ''));
  const none = section.appendChild(element('p', 'place', 'Nothing here matches the filter.'));
  let matching = [];
  let count = 0;
  const showMore = () => {
    for (const {node} of matching.slice(count, count += PAGE_SIZE)) node.classList.add('shown');
    more.hidden = count >= matching.length;
    more.textContent = `Show more (${matching.length - count} left)`;
  };
  more.addEventListener('click', showMore);
  return (words, levels) => {
    for (const {node} of matching.slice(0, count)) node.classList.remove('shown');
    matching = items.filter(({node, text}) => words.every(word => text.includes(word)) &&
                                (!levels || !node.dataset.level || levels.includes(node.dataset.level)));
    none.hidden = matching.length > 0 || items.length === 0;
    count = 0;
    showMore();
  };
}

function filterLists() {
  const form = document.getElementById('filter');
  const pagers = [...document.querySelectorAll('section')].map(pager);
  const apply = () => {
    const words = form.elements.words.value.toLowerCase().split(/\s+/);
    for (const show of pagers) show(words, form.elements.level.value);
  };
  form.addEventListener('input', apply);
  form.addEventListener('submit', event => event.preventDefault());
  apply();
}

filterLists();
drawMapsWhenOpened();
