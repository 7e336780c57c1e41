//! What a system borrows, and whether those borrows can exist together.

use std::any::{TypeId, type_name};

use crate::error::Result;
use crate::query::{Matcher, Term, Usage};
use crate::watch::Watch;
use crate::{Error, ErrorKind, Query, QueryData, QueryFilter, World};

pub(super) type OpenPages = fn(&mut World) -> Result<()>;

/// The borrows of one function's parameters.
#[derive(Default)]
pub struct Access {
    queries: Vec<QueryAccess>,
    resources: Vec<ResourceAccess>,
    pub(super) whole_world: bool,
    /// The queues of the events that it reads.
    pub(super) events: Vec<TypeId>,
    pub(super) watches: Vec<Watch>,
}

struct QueryAccess {
    terms: Vec<Term>,
    /// `None` for a query that only reads.
    open_pages: Option<OpenPages>,
}

struct ResourceAccess {
    id: TypeId,
    type_name: &'static str,
    write: bool,
}

/// What a schedule remembers of its functions' parameters.
#[derive(Default)]
pub(super) struct Mentions {
    /// The queues of the events that are read.
    pub(super) events: Vec<TypeId>,
    pub(super) resources: Vec<TypeId>,
    /// Those of the function that was added last.
    pub(super) watches: Vec<Watch>,
}

impl Mentions {
    pub(super) fn add(&mut self, access: &Access) {
        self.events.extend(&access.events);
        self.watches.clone_from(&access.watches);
        self.resources.extend(access.resources.iter().map(|resource| resource.id));
    }
}

impl QueryAccess {
    fn excludes(&self, other: &Self) -> bool {
        let opposed = |a: &Term, b: &Term| a.id == b.id && a.present.zip(b.present).is_some_and(|(a, b)| a != b);
        self.terms.iter().any(|a| other.terms.iter().any(|b| opposed(a, b)))
    }

    fn writes(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| term.usage == Usage::Write)
    }
}

impl Access {
    pub(super) fn add_query<Q: QueryData, F: QueryFilter>(&mut self, world: &World) -> Result<()> {
        #[inline(never)]
        fn note(terms: &mut Vec<Term>, term: Term) {
            terms.push(term);
        }
        <(Q, F)>::source(world)?;
        let mut terms = Vec::new();
        <(Q, F)>::terms(&mut |term| note(&mut terms, term));
        F::watches(&mut |watch| self.add_watch(watch));
        let open_pages = const { if Q::WRITES { Some(Query::<Q, F>::open_pages as OpenPages) } else { None } };
        self.add_terms(terms, open_pages)
    }

    fn add_terms(&mut self, terms: Vec<Term>, open_pages: Option<OpenPages>) -> Result<()> {
        let clashes = |term: &Term| terms.iter().filter(|other| term.clashes(other)).count();
        if let Some(term) = terms.iter().rfind(|term| term.is_repeated(clashes(term))) {
            return Err(term.repetition());
        }
        self.queries.push(QueryAccess { terms, open_pages });
        Ok(())
    }

    pub(super) fn add_watch(&mut self, watch: Watch) {
        if self.watches.iter().all(|other| other.id != watch.id) {
            self.watches.push(watch);
        }
    }

    pub(super) fn add_resource<T: 'static>(&mut self, write: bool) {
        self.resources.push(ResourceAccess { id: TypeId::of::<T>(), type_name: type_name::<T>(), write });
    }

    /// Refuses borrows that could overlap. Gives what must run before the system, for each query that writes to a
    /// column that another query borrows from.
    pub(super) fn check(&self) -> Result<Vec<OpenPages>> {
        let conflict = |message: String| Err(Error::new(ErrorKind::Borrow, message));
        let written_resources = || self.resources.iter().filter(|resource| resource.write);
        let written_components = self.queries.iter().flat_map(QueryAccess::writes).map(|term| term.type_name);
        let mut written = written_components.chain(written_resources().map(|resource| resource.type_name));
        if let Some(name) = written.next().filter(|_| self.whole_world) {
            return conflict(format!("`&World` reads everything, but another parameter writes `{name}`"));
        }
        for ResourceAccess { id, type_name, .. } in written_resources() {
            if self.resources.iter().filter(|other| other.id == *id).count() > 1 {
                return conflict(format!("one parameter writes the resource `{type_name}` and another borrows it"));
            }
        }
        let mut preparations = Vec::new();
        for query in &self.queries {
            let mut shares_a_column = false;
            for other in self.queries.iter().filter(|other| !std::ptr::eq(*other, query)) {
                for term in query.writes() {
                    if other.terms.iter().any(|other| term.clashes(other)) && !query.excludes(other) {
                        return conflict(format!(
                            "one query writes `{}` and another borrows it; keep them apart with `With` and `Without`",
                            term.type_name
                        ));
                    }
                    shares_a_column |=
                        other.terms.iter().any(|other| other.id == term.id && other.usage > Usage::Filter);
                }
            }
            preparations.extend(query.open_pages.filter(|_| shares_a_column));
        }
        Ok(preparations)
    }
}
