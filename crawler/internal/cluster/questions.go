package cluster

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/nats-io/nats.go"

	"bowerbird/crawler/internal/visit"
)

// A worker that renders a page asks the coordinator about each of its requests.

// errUnanswered gives a job back, since its page cannot be rendered without the coordinator.
var errUnanswered = errors.New("its worker got no answer from the crawl")

// gate returns the worker's end of a job's visit.Gate.
func (w *worker) gate(o offer) visit.Gate {
	return func(ctx context.Context, q visit.Question) (answer visit.Answer, err error) {
		if q.Part == "" { // only a part has to wait for its answer
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, w.timing.lostAfter())
			defer cancel()
		}
		msg := nats.NewMsg(questionSubject(o.Crawl))
		msg.Header.Set(jobHeader, o.ID)
		msg.Data, _ = json.Marshal(q) // plain data always encodes
		reply, err := w.link.RequestMsgWithContext(ctx, msg)
		if err != nil || json.Unmarshal(reply.Data, &answer) != nil {
			return visit.Answer{}, errUnanswered
		}
		answer.Job.AllowPrivate = answer.Job.AllowPrivate && w.AllowPrivate
		return answer, nil
	}
}

// onQuestion refuses all questions about a job that is not under way.
func (r *Remote) onQuestion(msg *nats.Msg) {
	var t ticket
	r.locked(func() {
		if held := r.tickets[msg.Header.Get(jobHeader)]; held != nil && held.worker != "" {
			t = *held
		}
	})
	go func() {
		var q visit.Question
		var answer visit.Answer
		if t.ask != nil && json.Unmarshal(msg.Data, &q) == nil {
			answer = t.ask(q)
		}
		data, _ := json.Marshal(answer)
		_ = msg.Respond(data) // a permit that is not heard ends with its page
	}()
}

// asker returns the coordinator's end of a job's visit.Gate, or nil if it has none.
func asker(ctx context.Context, job visit.Job) func(visit.Question) visit.Answer {
	if job.Gate == nil {
		return nil
	}
	return func(q visit.Question) visit.Answer {
		answer, _ := job.Gate(ctx, q) // without one, it is a refusal
		return answer
	}
}
