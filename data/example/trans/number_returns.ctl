//#CTL2
function integer transform() {
	$out.0.* = $in.0.*;
	$out.0.order_id = sequence(orders, long).next();
	$out.0.quantity = -$in.0.quantity;
	return ALL;
}
