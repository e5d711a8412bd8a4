package object

import "reflect"

// SameSpec reports whether a and b are one object in one generation, and differ in metadata and status at most.
//
// Equal generations are not enough. After a restore of etcd, the next edit gets the generation of one that was undone.
func SameSpec(a, b Object) bool {
	if a == b {
		return true
	}
	if a.GetUID() != b.GetUID() || a.GetGeneration() != b.GetGeneration() || reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	// Secrets and several of Kong's kinds have no field called Spec.
	x, y := reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem()
	for i := range x.NumField() {
		switch x.Type().Field(i).Name {
		case "TypeMeta", "ObjectMeta", "Status":
		default:
			if !reflect.DeepEqual(x.Field(i).Interface(), y.Field(i).Interface()) {
				return false
			}
		}
	}
	return true
}
