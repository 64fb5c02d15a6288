"""Every way that the cards of a game can fall, one card at a time, with like cases merged.

A node is a class of known cards. It keeps their ranks, the cards of each suit that can still make a flush for some
table, and the row of each table that is already decided. Hole and community cards are told apart only while a bet on
the community cards is open. Suits that the deck and the tables treat alike are sorted, so each edge renames them.

An edge names its cards as a set. A tree that sorts no suits therefore serves any smaller deck; only the weights change.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from pokercalc.games._judge cimport DECK_SIZE, Judge, Rows, card_bit, card_count, read_deal, row_of

from collections import Counter
from itertools import combinations
from math import factorial

from pokercalc.core.workers import checkpoint
from pokercalc.errors import InputError

cdef enum:
    # These keep a tree within about 250 MB.
    MOST_NODES = 1_200_000
    MOST_EDGES = 12_000_000
    MOST_KEPT_EDGES = 2_000_000
    LIVE = 0x4000000
    NODES_BETWEEN_CHECKPOINTS = 1024

cdef struct Key:
    # Three bits for each rank and for the jokers: of the hole cards and of the others.
    uint64_t[2] ranks
    # For each suit that still matters, LIVE and the same two sets of ranks.
    int32_t[4] suits
    uint64_t decided

# The nodes of the layer that is being made, and a hash table of their numbers plus one.
cdef struct Layer:
    Key* keys
    int count
    int room
    int32_t* table


class TreeTooLargeError(InputError):
    def __init__(self, message="the side bets, cards and bets of this game make too many cases to solve at once"):
        super().__init__(message)


cdef int live_suits(const Layout* layout, const uint8_t* cards, int known) noexcept nogil:
    """The suits that can still make a flush for a table that is not decided yet, as four bits."""
    cdef const Rows* rows
    cdef int table, at, suit, missing, counts, live = 0
    for table in range(layout.tables):
        rows = layout.rows[table]
        if known < rows.first + rows.size:
            missing = min(rows.size, 5) - (rows.first + rows.size - max(known, rows.first))
            counts = 0
            for at in range(rows.first, known):
                if layout.wilds & card_bit(cards[at]):
                    missing -= 1
                else:
                    counts += 1 << 4 * (cards[at] & 3)
            for suit in range(4):
                live |= ((counts >> 4 * suit & 15) >= missing) << suit
    return live


cdef int classify(const Layout* layout, const uint8_t* cards, int known, bint hole_apart, const int* suit_kinds,
                  Key* key) noexcept nogil:
    """Fill in the ranks and suits of a key. Return the renaming that sorts the suits of each kind."""
    cdef int32_t[4] suits
    cdef int at, suit, other, place, ahead, order = 0, live = live_suits(layout, cards, known)
    cdef bint later, apart = hole_apart or (layout.has_community_bet and known < layout.size)
    key.ranks[0] = key.ranks[1] = 0
    for suit in range(4):
        suits[suit] = LIVE * (live >> suit & 1)
    for at in range(known):
        later = apart and at >= layout.hole
        key.ranks[later] += card_bit(3 * (cards[at] >> 2))
        if not layout.wilds & card_bit(cards[at]):
            suits[cards[at] & 3] |= (live >> (cards[at] & 3) & 1) << (13 * later + (cards[at] >> 2))
    for suit in range(4):
        ahead = 0
        for other in range(4):
            ahead += (suit_kinds[other] == suit_kinds[suit]) & (4 * suits[other] + other > 4 * suits[suit] + suit)
        place = 3
        while suit_kinds[place] != suit_kinds[suit] or ahead:
            ahead -= suit_kinds[place] == suit_kinds[suit]
            place -= 1
        key.suits[place] = suits[suit]
        order |= place << 2 * suit
    return order


cdef inline uint64_t newly_decided(const Layout* layout, const uint8_t* cards, int known) noexcept nogil:
    """The digits of the tables whose last card is the last one known."""
    cdef uint64_t code = 0
    cdef int table
    for table in range(layout.tables):
        if layout.rows[table].first + layout.rows[table].size == known:
            code += layout.digit[table] * row_of(layout.rows[table], cards)
    return code


cdef inline int renaming_between(int order, int other_order) noexcept nogil:
    """From the suits of some cards to those of others of their class, given the renaming that sorts each."""
    cdef int suit, back = 0
    for suit in range(4):
        back |= suit << 2 * rename(other_order, suit)
    return rename_twice(order, back)


@cython.overflowcheck(False)
cdef inline int32_t* place_of(const Layer* layer, const Key* key) noexcept nogil:
    """Where the hash table has this key, or would put it."""
    cdef uint64_t mixed = (key.ranks[0] * 0x9E3779B97F4A7C15ULL + key.ranks[1]) * 0xBF58476D1CE4E5B9ULL + key.decided
    cdef int suit, at
    for suit in range(4):
        mixed = (mixed ^ mixed >> 29) * 0x94D049BB133111EBULL + key.suits[suit]
    at = (mixed * 0x9E3779B97F4A7C15ULL >> 40) & (2 * layer.room - 1)
    while layer.table[at] and memcmp(&layer.keys[layer.table[at] - 1], key, sizeof(Key)):
        at = (at + 1) & (2 * layer.room - 1)
    return &layer.table[at]


cdef void* resized(void* block, size_t size) except NULL:
    block = PyMem_Realloc(block, size)
    if not block:
        raise MemoryError
    return block


cdef int make_room(Layer* layer) except -1:
    cdef int at
    layer.room = max(64, 2 * layer.room)
    layer.keys = <Key*>resized(layer.keys, layer.room * sizeof(Key))
    PyMem_Free(layer.table)
    layer.table = <int32_t*>PyMem_Calloc(2 * layer.room, sizeof(int32_t))
    if not layer.table:
        raise MemoryError
    for at in range(layer.count):
        place_of(layer, &layer.keys[at])[0] = at + 1
    return 0


@cython.final
@cython.internal
cdef class Growth:
    """A tree in the making."""

    cdef Tree tree
    cdef Layer parents
    cdef Layer children
    cdef int64_t edge_room

    def __dealloc__(self):
        PyMem_Free(self.parents.keys)
        PyMem_Free(self.children.keys)
        PyMem_Free(self.children.table)

    cdef int open_layer(self, int known) except -1:
        PyMem_Free(self.parents.keys)
        PyMem_Free(self.children.table)
        self.parents, self.children = self.children, Layer(NULL, 0, 0, NULL)
        self.tree.start[known + 1] = self.tree.start[known]
        return 0

    cdef int node_of(self, const uint8_t* cards, int known, uint64_t decided, int* renaming) except -1:
        """Find or add the node of these cards, and give the renaming that leads to its example."""
        cdef Tree tree = self.tree
        cdef const Layout* layout = &tree.shape.layout
        cdef Key key
        cdef Node* node
        cdef int32_t* place
        cdef int order = SAME_SUITS
        if known < layout.dealt:
            order = classify(layout, cards, known, tree.hole_apart, tree.suit_kinds, &key)
        else:
            memset(&key, 0, sizeof(Key))
        key.decided = decided
        if self.children.count == self.children.room:
            make_room(&self.children)
            # One node more marks the end of the last one's edges.
            tree.nodes = <Node*>resized(tree.nodes, (tree.start[known] + self.children.room + 1) * sizeof(Node))
        place = place_of(&self.children, &key)
        if not place[0]:
            self.children.keys[self.children.count] = key
            self.children.count += 1
            place[0] = self.children.count
            node = &tree.nodes[tree.start[known + 1]]
            tree.start[known + 1] += 1
            memcpy(node.example, cards, known)
            node.order, node.ways = order, 0
            node.leaf = tree.shape.number_leaf(decided) if known == layout.dealt else -1
        node = &tree.nodes[tree.start[known] + place[0] - 1]
        renaming[0] = SAME_SUITS if order == node.order else renaming_between(order, node.order)
        return tree.start[known] + place[0] - 1

    cdef int add_edge(self, int parent, int known, uint64_t cards, uint64_t held, int highest) except -1:
        """Let any of a set of like cards, none above `highest`, lead on from a node."""
        cdef Tree tree = self.tree
        cdef uint64_t decided, left = cards & tree.deck & ~held
        cdef uint8_t[7] example
        cdef int child, renaming, weight, taken
        cdef int64_t at
        if not left:
            return 0
        while not left & card_bit(highest):
            highest -= 1
        memcpy(example, tree.nodes[parent].example, 7)
        example[known] = highest
        decided = self.parents.keys[parent - tree.start[known]].decided
        decided += newly_decided(&tree.shape.layout, example, known + 1)
        child = self.node_of(example, known + 1, decided, &renaming)
        weight, taken = card_count(left), card_count(cards & held)
        tree.nodes[child].ways += tree.nodes[parent].ways * weight
        if known + 1 == tree.shape.layout.dealt:
            for at in range(tree.nodes[parent].first_edge, tree.edge_count):
                if tree.edges[at].child == child:
                    tree.edges[at].cards |= cards
                    tree.edges[at].taken += taken
                    tree.edges[at].weight += weight
                    return 0
        tree.edges[tree.edge_count] = Edge(cards, child, taken, weight, renaming)
        tree.edge_count += 1
        return 0

    cdef int add_edges(self, int parent, int known) except -1:
        cdef Tree tree = self.tree
        cdef uint64_t held = 0, wilds = tree.shape.layout.wilds
        cdef int at, rank, suit, suits, live = live_suits(&tree.shape.layout, tree.nodes[parent].example, known)
        if tree.edge_count > MOST_EDGES or tree.start[known + 2] > MOST_NODES:
            raise TreeTooLargeError
        if tree.edge_count + DECK_SIZE > self.edge_room:
            self.edge_room = 256 + self.edge_room * 3 // 2
            tree.edges = <Edge*>resized(tree.edges, self.edge_room * sizeof(Edge))
        tree.nodes[parent].first_edge = tree.edge_count
        for at in range(known):
            held |= card_bit(tree.nodes[parent].example[at])
        # The jokers come first, as a fourteenth rank. The suit of a wild card never matters.
        for rank in range(13, -1, -1):
            suits = 0 if rank == 13 or wilds & card_bit(4 * rank) else live
            for suit in range(3, -1, -1):
                if suits >> suit & 1:
                    self.add_edge(parent, known, card_bit(4 * rank + suit), held, 4 * rank + suit)
            self.add_edge(parent, known, <uint64_t>(15 & ~suits) << 4 * rank, held, 4 * rank + 3)
        return 0


cdef class Shape:
    """What the wagers of a game look at, whatever they pay. Its trees share one numbering of the leaves.

    `suit_kinds` has the same number for suits that every table treats alike.
    """

    def __cinit__(self, int hole, int size, uint64_t deck, tuple judges not None, suit_kinds):
        cdef Judge judge
        cdef int table
        if not 0 < hole < size <= 6 or not 0 < len(judges) <= MOST_TABLES or deck >> DECK_SIZE:
            raise ValueError("there is no such game")
        self.judges, self.deck, self.suit_kinds = judges, deck, list(suit_kinds)
        self.layout.hole, self.layout.size, self.layout.dealt, self.layout.tables = hole, size, size, len(judges)
        self.layout.wilds = (<Judge?>judges[0]).rows.wilds
        digit = 1
        for table in range(len(judges)):
            judge = <Judge?>judges[table]
            if judge.rows.wilds != self.layout.wilds or (deck & ~judge.rows.wilds) >> 52:
                raise ValueError("the wild cards do not fit the deck")
            self.layout.rows[table], self.layout.digit[table] = &judge.rows, digit
            self.layout.dealt = max(self.layout.dealt, judge.rows.first + judge.rows.size)
            self.layout.has_community_bet |= judge.rows.first > 0
            digit *= judge.count
            if digit >> 63:
                raise TreeTooLargeError
        self.leaves, self.leaf_numbers, self.hand_trees = [], {}, {}

    @property
    def dealt(self):
        """The cards of a whole deal: the hand, and one more if a side bet needs it."""
        return self.layout.dealt

    cdef int number_leaf(self, uint64_t code) except -1:
        """`leaves` lists the rows of each leaf met so far."""
        if code not in self.leaf_numbers:
            rows = tuple([code // self.layout.digit[at] % judge.count for at, judge in enumerate(self.judges)])
            self.leaf_numbers[code] = len(self.leaves)
            self.leaves.append(rows)
        return self.leaf_numbers[code]

    cdef Tree tree_of_hand(self, const uint8_t* cards, int* renaming):
        """The tree below some hole cards, and the renaming of suits that makes them its root."""
        cdef Key key
        cdef Tree tree
        cdef int order = classify(&self.layout, cards, self.layout.hole, False, self.suit_kinds, &key)
        key.decided = newly_decided(&self.layout, cards, self.layout.hole)
        name = (<char*>&key)[:sizeof(Key)]
        found = self.hand_trees.get(name)
        if found is None:
            tree = Tree(self, self.deck, hole=cards[:self.layout.hole])
            if self.kept_edges > MOST_KEPT_EDGES:
                self.hand_trees, self.kept_edges = {}, 0
            self.kept_edges += tree.edge_count
            found = self.hand_trees[name] = tree, order
        renaming[0] = renaming_between(order, found[1])
        return found[0]


cdef list alike_suits(Shape shape, uint64_t deck):
    """For each suit, the lowest that both the tables and the deck treat like it."""
    cdef uint64_t naturals = deck & ~shape.layout.wilds
    kinds = [(shape.suit_kinds[suit], naturals >> suit & 0x1111111111111ULL) for suit in range(4)]
    return [kinds.index(kind) for kind in kinds]


def hole_classes(Shape shape not None, uint64_t deck):
    """An example of each class of hole cards, with its number of ordered deals."""
    cdef int[4] kinds = alike_suits(shape, deck)
    cdef uint8_t[7] cards
    cdef Key key
    cdef int card, size = shape.layout.hole
    examples, counts = {}, Counter()
    for hole in combinations([card for card in range(DECK_SIZE - 1, -1, -1) if deck & card_bit(card)], size):
        read_deal(hole, cards, shape.deck)
        classify(&shape.layout, cards, size, False, kinds, &key)
        key.decided = newly_decided(&shape.layout, cards, size)
        counts[examples.setdefault((<char*>&key)[:sizeof(Key)], hole)] += 1
    return [(hole, count * factorial(size)) for hole, count in counts.items()]


cdef class Tree:
    """The deals of a deck, which is a set of cards. Given `hole` cards, it starts from them and sorts no suits.

    `hole_apart` tells hole cards from community cards even where no wager does.
    """

    def __cinit__(self, Shape shape not None, uint64_t deck, hole=(), bint hole_apart=False):
        cdef uint8_t[7] root
        self.shape, self.deck, self.hole_apart = shape, deck, hole_apart
        self.root_cards = read_deal(hole, root, deck)
        if deck & ~shape.deck or card_count(deck) < shape.layout.dealt or self.root_cards not in (0, shape.layout.hole):
            raise ValueError("the cards do not fit the game")
        kinds = list(range(4)) if self.root_cards else alike_suits(shape, deck)
        self.suit_kinds = kinds
        self.grow(root, self.root_cards)
        self.leaves_needed = len(shape.leaves)

    def __dealloc__(self):
        PyMem_Free(self.nodes)
        PyMem_Free(self.edges)

    cdef int grow(self, const uint8_t* root, int count) except -1:
        cdef Growth growth = Growth()
        cdef int known, node, renaming, dealt = self.shape.layout.dealt
        growth.tree = self
        growth.node_of(root, count, newly_decided(&self.shape.layout, root, count), &renaming)
        self.nodes[0].ways = 1
        for known in range(count, dealt):
            growth.open_layer(known + 1)
            for node in range(self.start[known], self.start[known + 1]):
                if node % NODES_BETWEEN_CHECKPOINTS == 0:
                    # Growing holds the GIL, so this call is also the other threads' chance to run.
                    checkpoint()
                growth.add_edges(node, known)
        for node in range(self.start[dealt], self.start[dealt + 1] + 1):
            self.nodes[node].first_edge = self.edge_count
        self.edges = <Edge*>resized(self.edges, self.edge_count * sizeof(Edge))
        return 0

    cdef int layer_of(self, int node) except -1:
        cdef int known
        for known in range(self.root_cards, self.shape.layout.dealt + 1):
            if 0 <= node < self.start[known + 1]:
                return known
        raise ValueError("there is no such node")

    cdef int follow_cards(self, const uint8_t* cards, int count, int renaming) noexcept nogil:
        """The node of some cards, the root's among them, or -1 if they cannot be dealt."""
        cdef const Edge* edge
        cdef const Edge* last
        cdef int at, node = 0
        for at in range(self.root_cards, count):
            edge, last = &self.edges[self.nodes[node].first_edge], &self.edges[self.nodes[node + 1].first_edge]
            while edge < last and not edge.cards & card_bit(rename(renaming, cards[at])):
                edge += 1
            if edge == last:
                return -1
            node, renaming = edge.child, rename_twice(renaming, edge.renaming)
        return node

    @property
    def alike_suits(self):
        """For each suit, the lowest one that this tree does not tell from it."""
        return tuple(self.suit_kinds)

    def layer(self, int known):
        """The nodes with this many cards known."""
        if not self.root_cards <= known <= self.shape.layout.dealt:
            raise ValueError("there is no such layer")
        return range(self.start[known], self.start[known + 1])

    def example(self, int node):
        """Cards of a node's class, in the order of the deal."""
        return tuple(self.nodes[node].example[:self.layer_of(node)])

    def ways(self, int node):
        """The ordered deals that lead from the root to a node."""
        self.layer_of(node)
        return self.nodes[node].ways

    def leaf(self, int node):
        """The rows that pay a node of the last layer."""
        if self.layer_of(node) != self.shape.layout.dealt:
            raise ValueError("cards are still to come")
        return self.shape.leaves[self.nodes[node].leaf]

    def live_suits(self, int node):
        """The suits that still matter in a node's example, as four bits."""
        cdef int known = self.layer_of(node)
        return live_suits(&self.shape.layout, self.nodes[node].example, known)

    def classes_in(self, Tree coarse not None, int known):
        """For each node of a layer, its node in a tree of the same deck that tells fewer hands apart."""
        if known > coarse.shape.layout.dealt or coarse.root_cards or coarse.deck != self.deck:
            raise ValueError("the trees do not match")
        return [coarse.follow_cards(self.nodes[<int>node].example, known, SAME_SUITS) for node in self.layer(known)]
