//! Runs a command once: on the async thread, or on a worker if it turns out to be long.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::metrics::RequestStatus;
use super::read_set::ReadSet;
use super::transaction::{Committable, Work};
use super::{ExpectedDelivery, Handler, Inner};
use crate::framework::{Context, Dice, Response, Stop};
use crate::i18n::msg;
use crate::ids::{RequestId, UserId};
use crate::records::{
    self, Deferred, Document, KeptReply, Member, NotLoaded, Query, Source, Writes,
};
use crate::reply::{Delivery, Reply};
use crate::request::Request;
use crate::store;

/// A command that reads more documents than this is long.
pub const MAX_SHORT_DOCUMENTS: usize = 32;
/// A command is also long if it is still reading after this time.
const MAX_SHORT_TIME: Duration = Duration::from_millis(5);

/// The result of a run that had all the documents that it asked for.
pub struct Attempt {
    request: (RequestId, UserId),
    pub outcome: RequestStatus,
    pub response: Response,
    pub dice: Dice,
    pub deferred: Vec<(String, Deferred)>,
    pub forgets: bool,
}

impl Committable for Attempt {
    fn request(&self) -> Option<(RequestId, UserId)> {
        // A receipt would itself be something stored about the member who is being forgotten.
        if self.forgets || matches!(self.response, Response::Choices(_)) {
            return None;
        }
        Some(self.request)
    }

    fn reply(&self) -> Option<&Reply> {
        match &self.response {
            Response::Reply(reply) => Some(reply),
            _ => None,
        }
    }
}

/// A request's command, which its transaction runs as often as it must.
pub struct CommandWork<'a> {
    pub engine: &'a Inner,
    pub request: &'a Request,
    pub expected: &'a ExpectedDelivery,
    pub handler: Handler,
    /// Every run starts from the same dice, so a conflict is never a reroll.
    pub dice: Dice,
    pub began: Instant,
    pub is_long: bool,
    /// The reply that the last run left for a database that does not answer.
    pub if_offline: Option<Reply>,
}

struct Run {
    result: Result<(Attempt, Writes), NotLoaded>,
    if_offline: Option<Reply>,
}

impl Work for CommandWork<'_> {
    type Output = Attempt;

    async fn run(
        &mut self,
        read_set: &mut ReadSet,
        deadline: &mut Instant,
    ) -> Result<(Attempt, Writes), NotLoaded> {
        read_set.request = Some(self.request.id);
        let Run { result, if_offline } = match self.run_if_short(read_set) {
            Some(run) => run,
            None => {
                let started = Instant::now();
                // Boxed, so that the usual command has a small task to allocate.
                let run = Box::pin(self.run_on_worker(read_set)).await;
                // Time spent on a worker must not count as waiting for the database.
                *deadline += started.elapsed();
                run
            }
        };
        self.if_offline = if_offline;
        result.inspect(|(attempt, _)| self.expected.set(attempt.response.delivery()))
    }
}

impl CommandWork<'_> {
    fn run_if_short(&mut self, read_set: &mut ReadSet) -> Option<Run> {
        if self.is_long {
            return None;
        }
        let mut source = ShortSource { read_set, first_read: None, is_long: false };
        let run = run(self.handler, self.request, self.dice.clone(), &mut source);
        self.is_long = source.is_long;
        if self.is_long { None } else { Some(run) }
    }

    async fn run_on_worker(&self, read_set: &mut ReadSet) -> Run {
        let handler = self.handler;
        let request = self.request.clone();
        let dice = self.dice.clone();
        let mut lent = std::mem::replace(read_set, ReadSet::new(self.engine));
        let work = move || {
            lent.begin_run();
            (run(handler, &request, dice, &mut lent), lent)
        };
        match self.engine.admission.long_command(self.request.place.scope, self.began, work).await {
            Some((run, returned)) => {
                *read_set = returned;
                run
            }
            None => {
                let attempt = Attempt {
                    request: (self.request.id, self.request.actor.id),
                    outcome: RequestStatus::Busy,
                    response: Reply::private(msg!("fault-busy")).into(),
                    dice: self.dice.clone(),
                    deferred: Vec::new(),
                    forgets: false,
                };
                Run { result: Ok((attempt, Writes::new())), if_offline: None }
            }
        }
    }
}

fn run(handler: Handler, request: &Request, dice: Dice, source: &mut dyn Source) -> Run {
    let scope = request.place.scope;
    let user = request.actor.id;
    let mut cx = Context::new(request, source, dice, store::now());
    let result = handler(&mut cx);
    let Context { store: mut transaction, dice, rolled, forgets, if_offline, .. } = cx;
    let mut deferred = Vec::new();
    let mut writes = Writes::new();
    let (outcome, response) = match result {
        Ok(response) => {
            if response.delivery() != Delivery::Private && !rolled.is_empty() {
                let key = records::rolls(scope, user);
                transaction.update_later(key, move |log| log.absorb(&rolled));
            }
            deferred = transaction.take_deferred();
            writes = transaction.into_writes();
            (RequestStatus::Ok, response)
        }
        Err(Stop::Refusal(reply)) => (RequestStatus::Refused, (*reply).into()),
        Err(Stop::NotLoaded) => return Run { result: Err(NotLoaded), if_offline },
    };
    if Member::is_noted_after(request) {
        let key = records::member(scope, user);
        let actor = request.actor.clone();
        deferred.push(Deferred::overwriting(key, move |member| member.note(&actor)));
    }
    let request = (request.id, user);
    let attempt = Attempt { request, outcome, response, dice, deferred, forgets };
    Run { result: Ok((attempt, writes)), if_offline }
}

/// Stops a command as soon as it is found to be long, by giving it no more documents.
struct ShortSource<'a> {
    read_set: &'a mut ReadSet,
    first_read: Option<Instant>,
    is_long: bool,
}

impl Source for ShortSource<'_> {
    fn document(&mut self, key: &str) -> Result<Option<Arc<Document>>, NotLoaded> {
        self.is_long |= self.read_set.documents.len() > MAX_SHORT_DOCUMENTS
            || self.first_read.get_or_insert_with(Instant::now).elapsed() > MAX_SHORT_TIME;
        if self.is_long {
            return Err(NotLoaded);
        }
        self.read_set.document(key)
    }

    fn keys(&mut self, query: &Query) -> Result<Vec<String>, NotLoaded> {
        self.read_set.keys(query)
    }

    fn receipts(&mut self, user: UserId) -> Result<Vec<KeptReply>, NotLoaded> {
        self.read_set.receipts(user)
    }

    fn flush_deferred(&mut self, user: UserId) -> Result<(), NotLoaded> {
        self.read_set.flush_deferred(user)
    }
}
