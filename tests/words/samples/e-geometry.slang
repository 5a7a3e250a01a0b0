struct Corner { float4 position : SV_Position; }

[shader("geometry")]
/*FUNCTION*/ [maxvertexcount(1)] /**/
/*FUNCTION*/ void main(/*PARAMETER*/ Corner corners[3], inout PointStream<Corner> stream) { stream.Append(corners[0]); }

[shader("geometry")] [maxvertexcount(1)]
void points(/*PARAMETER*/ point /**/ Corner corners[1], inout PointStream<Corner> stream) { stream.Append(corners[0]); }

[shader("geometry")] [maxvertexcount(1)]
void lines(/*PARAMETER*/ line /**/ Corner corners[2], inout PointStream<Corner> stream) { stream.Append(corners[0]); }

[shader("geometry")] [maxvertexcount(1)]
void strips(/*PARAMETER*/ lineadj /**/ Corner corners[4], inout PointStream<Corner> stream) { stream.Append(corners[0]); }

[shader("geometry")] [maxvertexcount(1)]
void fans(/*PARAMETER*/ triangleadj /**/ Corner corners[6], inout PointStream<Corner> stream) { stream.Append(corners[0]); }
