// Package deliverylog writes the delivery log, and opens what it has packed.
//
// An event has a row of event_log, and an attempt a row of delivery_log. Where one write has
// several bodies of a tenant, or several first-attempt successes at a destination, they share a
// compressed row instead, which is called a pack. A pack is never changed. Before retention removes
// one, it has whatever must stay unpacked into ordinary rows.
package deliverylog
